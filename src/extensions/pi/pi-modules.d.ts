// pi hands these modules to its extensions.
declare module '@earendil-works/pi-coding-agent' {
  export const VERSION: string;
}

declare module '@earendil-works/pi-tui' {
  export function truncateToWidth(text: string, width: number, ellipsis: string): string;
}
