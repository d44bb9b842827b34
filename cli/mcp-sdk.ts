// What we use of the official MCP SDK. It is bundled apart, to `dist/mcp-sdk.js`, so that no other command loads it.
export { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server'
export { serveStdio } from '@modelcontextprotocol/server/stdio'
