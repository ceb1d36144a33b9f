// Makes elements, and changes the page in place, so that focus, selection and scrolling outlive an update.

/** Children that are strings stay text. */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

/** Makes `shown` like `wanted`, whose nodes it may take. A chart's inside, and whether a foldout is open, are left alone. */
function morph(shown, wanted) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.data !== wanted.data) shown.data = wanted.data;
    return;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || shown.getAttribute(name) === value) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  if (shown.tagName !== "FIGURE" && !shown.isEqualNode(wanted)) morphChildren(shown, wanted);
}

/** A child is matched by its id, or else by its place among those of its kind. */
function morphChildren(shown, wanted) {
  const keyed = parent => {
    const counts = {};
    return [...parent.childNodes].map(node =>
      [node.id || `${node.nodeName} ${counts[node.nodeName] = (counts[node.nodeName] ?? 0) + 1}`, node]);
  };
  const had = new Map(keyed(shown));
  const wants = new Map(keyed(wanted));
  had.forEach((node, key) => wants.has(key) || node.remove());
  let next = shown.firstChild;
  wants.forEach((node, key) => {
    const kept = had.get(key);
    if (kept) morph(kept, node);
    if (kept && kept === next) next = next.nextSibling;
    else shown.insertBefore(kept ?? node, next);
  });
}
