const domNode = document.querySelector("#docs");
SwaggerUIBundle({
  domNode,
  url: domNode.dataset.from,
  validatorUrl: null, // or Swagger UI would call a service on the internet
  deepLinking: true,
  // A list this long is drawn only as it is scrolled, where the browser's search cannot find a route.
  docExpansion: "none",
  filter: true,
});
