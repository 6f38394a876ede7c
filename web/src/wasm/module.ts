// The page's side of the bridge in web/wasm/src/bridge.rs.

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  call(requestLength: number): void;
}

export type Send = (name: string, args: object, bytes?: Uint8Array) => void;

/** Starts a module. Its messages reach `receive` before the call that caused them returns. */
export async function instantiate(
  module: WebAssembly.Module,
  receive: (json: string) => void,
): Promise<Send> {
  // Addresses arrive as signed numbers.
  const view = (address: number, length: number) =>
    new Uint8Array(exports.memory.buffer, address >>> 0, length);
  const receive_message = (address: number, length: number) =>
    receive(new TextDecoder().decode(view(address, length)));
  const instance = await WebAssembly.instantiate(module, { host: { receive_message } });
  const exports = instance.exports as unknown as Exports;

  return (name, args, bytes = new Uint8Array()) => {
    const request = new TextEncoder().encode(JSON.stringify({ [name]: args }));
    const length = request.length + bytes.length;
    const input = view(exports.reserve(length), length);
    input.set(request);
    input.set(bytes, request.length);
    exports.call(request.length);
  };
}
