// npm run format [-- FILE...]
import { checkStyle } from "./lint.js";

checkStyle(process.argv.slice(2), true);
