"""A server that prints each request as Python's own parsers read it, as one line of JSON."""
import email.parser
import email.policy
import hashlib
import http.server
import json
import urllib.parse


def parts(content_type, body):
    message = email.parser.BytesParser(policy=email.policy.HTTP).parsebytes(
        b"Content-Type: " + content_type.encode() + b"\r\n\r\n" + body)
    assert not message.defects, message.defects
    for part in message.iter_parts():
        name = part.get_param("name", header="Content-Disposition")
        content = part.get_payload(decode=True)
        if part.get_filename() is None:
            yield [name, content.decode()]
        else:
            yield [name, part.get_filename(), part.get_content_type(), hashlib.sha256(content).hexdigest()]


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        url = urllib.parse.urlsplit(self.path)
        kind = self.headers.get_content_type()
        read = {"path": [urllib.parse.unquote(step) for step in url.path.split("/")[1:]],
                "query": urllib.parse.parse_qsl(url.query)}
        if kind == "application/json":
            read["body"] = json.loads(body)
        elif kind == "application/x-www-form-urlencoded":
            read["body"] = urllib.parse.parse_qsl(body.decode())
        elif kind == "multipart/form-data":
            read["body"] = list(parts(self.headers["Content-Type"], body))
        else:
            read["body"] = [kind, hashlib.sha256(body).hexdigest()]
        print("read", json.dumps(read), flush=True)
        self.send_response(204)
        self.end_headers()


server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
print("port", server.server_port, "ready", flush=True)
server.serve_forever()
