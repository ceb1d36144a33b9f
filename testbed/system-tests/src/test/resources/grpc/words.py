"""The service of words.proto on a free loopback port, which it prints."""

from concurrent.futures import ThreadPoolExecutor

import grpc
from google.protobuf.wrappers_pb2 import Int64Value, StringValue


def shout(text, context):
    if not text.value:
        context.abort(grpc.StatusCode.INVALID_ARGUMENT, "nothing to shout")
    return StringValue(value=text.value.upper())


def split(text, _context):
    return (StringValue(value=word) for word in text.value.split())


def join(words, _context):
    return StringValue(value=" ".join(word.value for word in words))


def measure(words, _context):
    return (Int64Value(value=len(word.value)) for word in words)


def handler(kind, function):
    return kind(function, StringValue.FromString, lambda message: message.SerializeToString())


methods = {
    "Shout": handler(grpc.unary_unary_rpc_method_handler, shout),
    "Split": handler(grpc.unary_stream_rpc_method_handler, split),
    "Join": handler(grpc.stream_unary_rpc_method_handler, join),
    "Measure": handler(grpc.stream_stream_rpc_method_handler, measure),
}
server = grpc.server(
    ThreadPoolExecutor(4),
    handlers=[grpc.method_handlers_generic_handler("words.Words", methods)],
    compression=grpc.Compression.Gzip,
)
port = server.add_insecure_port("127.0.0.1:0")
server.start()
print(f"port {port} is ready", flush=True)
server.wait_for_termination()
