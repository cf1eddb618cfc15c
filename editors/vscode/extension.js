// Starts `pzl lsp` for .pzl files, and shows the bundled files that definitions lead to.
const { execFile } = require("node:child_process");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// The running client, or undefined if the program could not be started.
let running = Promise.resolve();

async function complain(message) {
  const choice = await vscode.window.showErrorMessage(message, "Open the setting");
  if (choice) await vscode.commands.executeCommand("workbench.action.openSettings", "pzl.path");
}

async function start(watcher) {
  const command = vscode.workspace.getConfiguration("pzl").get("path") || "pzl";
  try {
    await promisify(execFile)(command, ["lsp", "--help"], { timeout: 10000 });
  } catch (error) {
    const cause = error.code === "ENOENT" ? "was not found" : "cannot run `pzl lsp`";
    complain(`The program "${command}" ${cause}. Install pzl, or set pzl.path to where it is.`);
    return undefined;
  }
  const client = new LanguageClient(
    "pzl",
    { command, args: ["lsp"] },
    {
      documentSelector: ["file", "untitled", "pzl"].map((scheme) => ({ scheme, language: "pzl" })),
      synchronize: { fileEvents: watcher },
    },
  );
  await client.start();
  return client;
}

// The client reports its own failures to start and to stop.
function replaceClient(next) {
  const ignore = () => undefined;
  running = running.then((client) => client?.stop()).catch(ignore).then(next).catch(ignore);
  return running;
}

async function provideTextDocumentContent(uri) {
  const client = await running;
  if (!client) throw new Error("pzl is not running: see the setting pzl.path.");
  return client.sendRequest("pzl/source", { uri: uri.toString() });
}

exports.activate = (context) => {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.pzl");
  const restart = () => replaceClient(() => start(watcher));
  context.subscriptions.push(
    watcher,
    vscode.workspace.registerTextDocumentContentProvider("pzl", { provideTextDocumentContent }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("pzl.path")) restart();
    }),
  );
  restart();
};

exports.deactivate = () => replaceClient(() => undefined);
