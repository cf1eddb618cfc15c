"""An editor's side of `pzl lsp`."""

import json
import re
import subprocess
import threading

from harness import PZL

URI = "file:///a.pzl"


def framed(message):
    """Bytes go as they are; anything else becomes a JSON-RPC message."""
    if not isinstance(message, bytes):
        message = json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(message), message)


def read_message(stream):
    """None at the end. It fails on any byte that is not protocol."""
    header = stream.readline()
    if not header:
        return None
    length = int(re.fullmatch(rb"Content-Length: (\d+)\r\n", header)[1])
    assert stream.readline() == b"\r\n"
    message = json.loads(stream.read(length).decode())
    assert message["jsonrpc"] == "2.0"
    return message


def lines_of(text):
    return re.split(r"\r\n|\r|\n", text)


def units(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def position(text, offset):
    before = lines_of(text[:offset])
    return {"line": len(before) - 1, "character": units(before[-1])}


def covered(text, span):
    """The text of a range, which must lie within its lines and split no character."""

    def offset(at):
        lines = re.split(r"(\r\n|\r|\n)", text)
        line = lines[2 * at["line"]].encode("utf-16-le", "surrogatepass")
        assert 2 * at["character"] <= len(line), (text, span)
        before = line[: 2 * at["character"]].decode("utf-16-le", "surrogatepass")
        assert lines[2 * at["line"]].startswith(before), (text, span)
        return len("".join(lines[: 2 * at["line"]])) + len(before)

    start, end = offset(span["start"]), offset(span["end"])
    assert start <= end, (text, span)
    return text[start:end]


class Editor:
    def __init__(self, test, capabilities=None):
        self.server = subprocess.Popen([PZL, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        # A server that hangs fails its test.
        watch = threading.Timer(300, self.server.kill)
        watch.start()
        test.addCleanup(watch.cancel)
        test.addCleanup(self.server.communicate)
        self.texts, self.diagnostics, self.sent = {}, {}, 0
        self.capabilities = self.ask("initialize", capabilities=capabilities or {})["capabilities"]

    def tell(self, method, id=None, **params):
        message = {"method": method, "params": params, **({"id": id} if id else {})}
        self.server.stdin.write(framed(message))
        self.server.stdin.flush()

    def wait_for(self, is_wanted):
        while True:
            message = read_message(self.server.stdout)
            if "method" in message:
                assert message["method"] == "textDocument/publishDiagnostics", message
                self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
            if is_wanted(message):
                return message

    def reply(self, method, **params):
        self.sent += 1
        self.tell(method, self.sent, **params)
        return self.wait_for(lambda message: message.get("id") == self.sent)

    def ask(self, method, **params):
        reply = self.reply(method, **params)
        assert "result" in reply, reply
        return reply["result"]

    def put(self, text, uri=URI):
        """Opens or changes a document, and gives its diagnostics. Those of others are in too."""
        self.sent += 1
        document = {"uri": uri, "version": self.sent}
        if uri in self.texts:
            changes = [{"text": text}]
            self.tell("textDocument/didChange", textDocument=document, contentChanges=changes)
        else:
            self.tell("textDocument/didOpen", textDocument={**document, "text": text})
        self.texts[uri] = text
        self.wait_for(lambda message: message.get("params", {}).get("version") == self.sent)
        self.reply("$/nothing")
        return self.diagnostics[uri]

    def close(self, uri):
        self.tell("textDocument/didClose", textDocument={"uri": uri})
        del self.texts[uri]

    def at(self, feature, marked, uri=URI, **more):
        """Asks where the text has a `$`."""
        text = marked.replace("$", "", 1)
        if self.texts.get(uri) != text:
            self.put(text, uri)
        more["position"] = position(text, marked.index("$"))
        return self.ask(f"textDocument/{feature}", textDocument={"uri": uri}, **more)
