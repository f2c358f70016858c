// What the page shows is kept in its address, as in #documents?error=wrong&open=3. So a copied address,
// a reload and Back all give the same view. Controls change the address, and the page follows it.

const VISITED = "visited"; // the state of each entry of the history that has been shown

const view = {
  section: "",
  settings: new URLSearchParams(),
  followers: [],

  get(key) {
    return this.settings.get(key) ?? "";
  },

  /** Calls `follower` now, and after each change. */
  follow(follower) {
    this.followers.push(follower);
    follower();
  },

  /** An empty value removes its key. With `replace`, Back skips the view that is left. */
  change(section, changes = {}, replace = false) {
    for (const [key, value] of Object.entries(changes)) {
      if (value === "") this.settings.delete(key);
      else this.settings.set(key, value);
    }
    const query = this.settings.toString();
    const hash = `#${section}${query && "?"}${query}`;
    if (hash !== location.hash) history[replace ? "replaceState" : "pushState"](VISITED, "", hash);
    this.readAddress();
  },

  readAddress() {
    const [, section, query] = location.hash.match(/^#?([^?]*)\??(.*)/);
    this.section = section;
    this.settings = new URLSearchParams(query);
    for (const follower of this.followers) follower();
  },
};

const sectionOf = (part) => part.closest("section").id;

/** Ties a control to the key that is its name. Where the address has none of its choices, it shows `usual`. */
function bind(control, usual = "") {
  const isTick = control.type === "checkbox";
  let isTyping = false;
  control.oninput = () => {
    const value = isTick ? (control.checked ? "yes" : "") : control.value;
    // All keystrokes of one search make one step of the history.
    view.change(sectionOf(control), { [control.name]: value }, isTyping);
    isTyping = control.type === "search";
  };
  control.onblur = () => (isTyping = false);
  view.follow(() => {
    const value = view.get(control.name) || usual;
    isTyping = false;
    if (isTick) control.checked = Boolean(value);
    else if (control.value !== value) control.value = value;
    if (control.selectedIndex === -1) control.value = usual;
  });
}

view.readAddress();
addEventListener("popstate", () => view.readAddress());
for (const link of document.querySelectorAll("nav a")) {
  link.onclick = (event) => {
    event.preventDefault(); // A plain link would drop the settings from the address.
    view.change(link.hash.slice(1));
    byId(view.section).scrollIntoView();
  };
}
