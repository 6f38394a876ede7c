// Serves the folder that its argument names on loopback, until it is stopped.

import { context } from "esbuild";

const HOST = "127.0.0.1";

const server = await context({});
const { port } = await server.serve({ servedir: process.argv[2], host: HOST });
console.log(`The page is at http://${HOST}:${port}/ until you press Ctrl-C`);
