// Starts `grfc lsp` for NML, NFO and language files. Everything else is the server's work.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function stop() {
  const running = client?.isRunning() ? client : undefined;
  client = undefined;
  await running?.dispose();
}

async function start() {
  await stop();
  const command = vscode.workspace.getConfiguration("grfc").get("path");
  const documentSelector = ["nml", "lng", "nfo"].flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
  client = new LanguageClient("grfc", "grfc", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot run "${command}". Install grfc, or give its place in the setting grfc.path.`);
  }
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("grfc.restart", start),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("grfc.path") && start()),
  );
  return start();
};

exports.deactivate = stop;
