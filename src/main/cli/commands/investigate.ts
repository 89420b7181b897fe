import type { Command } from 'commander';
import { PROBE_LIMITS } from '../../../shared/limits.ts';
import { addNetworkOptions } from '../options.ts';

export default function register(program: Command): void {
  addNetworkOptions(program.command('investigate'), PROBE_LIMITS)
    .description("say where each host's addresses are, and on what evidence")
    .argument('[url...]', 'hosts or addresses, as you would type them')
    .option('--no-probe', 'recognise, and walk nothing')
    .action(async (hosts: string[], _options, command: Command) => {
      const { investigateHosts } = await import('../investigate-hosts.ts');
      await investigateHosts(hosts, command);
    });
}
