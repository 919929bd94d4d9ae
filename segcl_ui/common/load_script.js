// Loads a library once for each page.
function loadScript(address) {
  return ((window.loadedScripts ??= {})[address] ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: address, onload, onerror }));
  }));
}
