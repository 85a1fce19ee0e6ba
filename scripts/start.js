// npm start: builds the site and serves it on loopback.
import { buildSite } from "./builds.js";
import { runPackage } from "./shell.js";

buildSite();
runPackage("vite", "preview", "--host", "127.0.0.1", ...process.argv.slice(2));
