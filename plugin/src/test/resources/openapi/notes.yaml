openapi: 3.0.3
info: {title: "Notes ${__log(x)}", version: "1"}
servers:
  - url: /v1
security:
  - key: []
paths:
  /notes/{id}/tags/{tag}:
    delete:
      responses: {204: {description: Gone}}
  /notes/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
    delete:
      responses: {204: {description: Gone}}
    get:
      tags: [Notes]
      responses:
        200: {$ref: "#/components/responses/Note"}
  /notes/{id}/tags:
    post:
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema: {type: object, required: [word], properties: {word: {type: string, pattern: '^[A-Z]{2}-\d{3}$'}}}
      responses:
        201: {description: Made, headers: {Location: {schema: {type: string}}}}
  /files:
    post:
      requestBody:
        content:
          multipart/form-data:
            schema:
              required: [scan, note_id]
              properties: {scan: {type: string, format: binary}, note_id: {type: integer}}
      responses:
        200: {$ref: "#/components/responses/Note"}
        201: {description: Made, content: {application/json: {schema: {type: array}}}}
  /notes:
    get:
      tags: [Notes]
      summary: Lists notes #1
      parameters:
        - {name: q, in: query, example: "${q} & \\${r}", schema: {type: string}}
        - {name: cursor, in: query, schema: {type: string}}
        - {name: X-Size, in: header, required: true, schema: {type: integer, minimum: 1e1, exclusiveMinimum: true}}
      responses:
        200:
          description: All
          content:
            application/json:
              schema: {properties: {items: {type: array, items: {$ref: "#/components/schemas/Note"}}}}
    post:
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Note"}
            example: {id: 1, title: 'a "${b}"', code: "10", password: hunter2}
      responses:
        201: {$ref: "#/components/responses/Note"}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
  responses:
    Note: {description: One, content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}}
  schemas:
    Note:
      type: object
      required: [id, title, password]
      properties:
        id: {type: integer, readOnly: true}
        title: {type: string, nullable: true}
        code: {type: string}
        password: {type: string, writeOnly: true}
