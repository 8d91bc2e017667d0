import type { Catalog } from "@api";
import { render } from "preact";
import { setCatalog } from "../text/catalog";
import { apiUrl, get } from "./api";
import { listen } from "./events";
import { Shell } from "./shell";
import { keepSettingsOnServer } from "./settings";
import { ignoreSecondClicks } from "../browser/clicks";
import { printInLight } from "../browser/print";

// The token has become a cookie. Out of the address, it does not end up in screenshots.
const address = new URL(location.href);
address.searchParams.delete("token");
history.replaceState(null, "", address);

keepSettingsOnServer();
ignoreSecondClicks();
printInLight();
listen();
// Without an answer, the page itself tells what is wrong with the server.
void get<Catalog>(apiUrl(["catalog"]))
  .then(setCatalog, () => undefined)
  .then(() => render(<Shell />, document.getElementById("root") ?? document.body));
