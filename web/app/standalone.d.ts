// Made by scripts/site-plugins.js.
declare module "virtual:standalone" {
  const url: string;
  export default url;
}
