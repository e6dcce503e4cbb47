import { host } from "./host";
import { DIST } from "./places";

try {
  const { address } = await host(DIST, Number(process.env.PORT ?? 8000));
  console.log(`Open ${address} in a browser. Ctrl-C stops the server.`);
} catch (error) {
  console.error(`${(error as Error).message}. Set PORT to choose another port.`);
  process.exitCode = 2;
}
