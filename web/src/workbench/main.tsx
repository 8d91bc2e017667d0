import { render } from "preact";
import { listen } from "./events";
import { Shell } from "./shell";

// The token has become a cookie. Out of the address, it does not end up in screenshots.
const address = new URL(location.href);
address.searchParams.delete("token");
history.replaceState(null, "", address);

listen();
render(<Shell />, document.getElementById("root") ?? document.body);
