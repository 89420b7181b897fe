// undici's index loads fetch, WebSocket and caches too, which triples the CLI's time to its first request.
declare module 'undici/lib/dispatcher/agent.js' {
  export { Agent as default } from 'undici';
}
