// What both pages share. Text only ever enters a page as text nodes.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page lacks ${selector}.`);
  return found;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, children = []) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) made.append(child);
  return made;
}

/** @param {string} message */
export function showProblem(message) {
  find("#problem", HTMLElement).textContent = message;
}

/** @param {unknown} error */
export function report(error) {
  showProblem(error instanceof Error ? error.message : String(error));
}

/**
 * Asks for the server's key if it wants one.
 * @param {string} path
 * @param {BodyInit} [body]
 * @returns {Promise<Response>}
 */
export async function send(path, body) {
  const key = sessionStorage.getItem("key");
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST",
    headers: key ? { Authorization: `Bearer ${key}` } : {},
    body,
  }).catch(() => {
    throw new Error("The server does not answer.");
  });
  const given = response.status === 401 ? prompt("The server's key") : null;
  if (given) {
    sessionStorage.setItem("key", given);
    return send(path, body);
  }
  if (!response.ok) throw new Error((await response.json()).message);
  return response;
}

/**
 * @param {string} path
 * @param {object} [fields]
 */
export async function call(path, fields) {
  return (await send(path, fields && JSON.stringify(fields))).json();
}
