// Putting the server's HTML on the page.
export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// The content security policy allows a style only if a script sets it.
function restyle(node) {
  for (const each of $$("[data-style]", node)) each.style.cssText = each.dataset.style;
  for (const each of $$("template", node)) restyle(each.content);
}

// Only what differs is touched, so that focus, open rolls and a screen reader's place all stay.
export function fill(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  reconcile(element, template.content);
  restyle(element);
}

function reconcile(old, fresh) {
  const olds = [...old.childNodes].filter((each) => !each.dataset?.local);
  [...fresh.childNodes].forEach((node, place) => {
    const twin = olds[place];
    if (!twin) old.append(node);
    else if (twin.nodeName !== node.nodeName || twin.id !== node.id) twin.replaceWith(node);
    else update(twin, node);
    olds[place] = null;
  });
  for (const each of olds) each?.remove();
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open" && name !== "style") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  reconcile(old, fresh);
}

export function showOnlyFor(role) {
  document.body.dataset.role = role;
  for (const each of $$("[data-for]")) if (!each.dataset.for.includes(role)) each.remove();
}
