"""A WebSocket server that echoes in fragments, pings first, and prints what it saw. Arguments: certificate and key."""
import asyncio
import ssl
import sys

import websockets


async def echo(socket):
    print("opened with", socket.request_headers.get("X-User"), socket.subprotocol, flush=True)
    await (await socket.ping())
    try:
        async for message in socket:
            if message == "leave":
                await socket.close(4000, "as asked")
            else:
                await socket.send([message[:1], message[1:]])
    except websockets.ConnectionClosed:
        pass
    print("closed with", socket.close_code, socket.close_reason, flush=True)


async def main():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(sys.argv[1], sys.argv[2])
    options = {"subprotocols": ["chat"], "max_size": None}
    servers = [await websockets.serve(echo, "127.0.0.1", 0, ssl=each, **options) for each in (None, tls)]
    print("ports", *[server.sockets[0].getsockname()[1] for server in servers], "ready", flush=True)
    await asyncio.Future()


asyncio.run(main())
