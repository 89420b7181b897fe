// npm runs this before it packs Leadline or installs it from git; neither has a build, or the tools to make one.
import { npm } from './run.mjs';

// Fetching those tools is itself an install, after which npm runs this script again.
if (!process.env.LEADLINE_SETTING_UP) {
  npm(['run', '--silent', 'setup']);
  npm(['run', '--silent', 'build']);
}
