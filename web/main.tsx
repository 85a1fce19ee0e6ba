// The page starts here.
import "./ui/theme.css";
import "./ui/controls.css";
import "./ui/content.css";
import "./app/frame.css";
import "./app/stage.css";
import "./app/panes.css";
import "./app/compact.css";
import { render } from "preact";
import { App } from "./app/App.tsx";
import { followHistory } from "./app/history.ts";
import { fetchTheRestLater } from "./app/later.ts";
import { listenForInput } from "./app/listeners.ts";
import { followTheme } from "./app/preferences.ts";
import { currentChannel } from "./engine/channel.ts";

currentChannel(); // the engine downloads while the input does
followTheme();
followHistory();
listenForInput();
fetchTheRestLater();
render(<App />, document.body.appendChild(document.createElement("div")));
