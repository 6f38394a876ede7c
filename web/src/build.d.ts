// Constants that build/site.js fills in.

/** A file of the site, with its length in bytes. */
interface Asset {
  name: string;
  length: number;
}

declare const RULES_MODULE: Asset;
declare const ENGINE_MODULE: Asset;
declare const WORKER_SCRIPT: Asset;
/** For the service worker: the files whose names hold a hash of their content. */
declare const HASHED_FILES: string[];

declare module "*.css";
