openapi: 3.1.0
paths:
  /price:
    get:
      responses:
        "200":
          description: An answer.
          content:
            application/json:
              schema:
                type: object
        "401":
          description: An answer.
          content:
            application/json:
              schema:
                type: object
        "404":
          description: An answer.
          content:
            application/json:
              schema:
                type: object
  /stock:
    get:
      responses:
        "200":
          description: An answer.
          content:
            application/json:
              schema:
                type: object
        "401":
          description: An answer.
          content:
            application/json:
              schema:
                type: object
        "404":
          description: An answer.
          content:
            application/json:
              schema:
                type: object
  /account:
    get:
      responses:
        "200":
          description: An answer.
          content:
            application/json:
              schema:
                type: object
        "401":
          description: An answer.
          content:
            application/json:
              schema:
                type: object
        "404":
          description: An answer.
          content:
            application/json:
              schema:
                type: object
