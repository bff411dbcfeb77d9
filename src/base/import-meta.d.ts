interface ImportMeta {
  /** As in Vite: one export of each file that matches, by its path. See scripts/import-glob.mjs. */
  glob<Export>(pattern: string, options: { eager: true; import: string }): Record<string, Export>;
}
