// Without a null validator, Swagger UI would call a service on the internet.
const domNode = document.querySelector("#docs");
SwaggerUIBundle({ domNode, url: domNode.dataset.from, validatorUrl: null, deepLinking: true });
