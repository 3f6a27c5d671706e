/** Keys that act on the view do nothing while a dialog covers it. */
export const isDialogOpen = (): boolean => document.querySelector('dialog[open]') !== null
