/** The HTTP routes. */

import { token } from "./address.js";
import { Refusal } from "./controls.js";

/** @param {string} method @param {string} path @param {object | Blob} [content] */
export async function request(method, path, content) {
  const isJson = content !== undefined && !(content instanceof Blob);
  const headers = {
    Authorization: `Bearer ${token}`,
    ...(isJson && { "Content-Type": "application/json" }),
  };
  const body = isJson ? JSON.stringify(content) : content;
  const response = await fetch(`private/${path}`, { method, headers, body }).catch(() => {
    throw new Refusal("The table cannot be reached.");
  });
  if (!response.ok) {
    const fault = await response.json().catch(() => ({ error: response.statusText }));
    throw new Refusal(fault.error, "", fault.field);
  }
  return response;
}

/** @param {string} method @param {string} path @param {object | Blob} [content] @returns {Promise<any>} */
export async function api(method, path, content) {
  return (await request(method, path, content)).json();
}

/** @param {Record<string, string>} values */
export const query = (values) => `?${new URLSearchParams(values)}`;
