declare module "undici/lib/dispatcher/client.js" {
  export { Client as default } from "undici";
}

/** Importing it registers the TypeScript loader. */
declare module "tsx";
