// Another player's page is their profile, without the panels for one's own account.
export { show } from "./profile.js";
