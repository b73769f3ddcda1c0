//! Bully Lab: a simulator for teaching leader election. `docs/architecture.md` is the map.

pub mod names;
mod order;
pub mod phrase;
pub mod random;
mod stack;

pub mod figure;
pub mod player;
pub mod protocol;
pub mod scenario;
pub mod sim;
pub mod study;
pub mod text;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;

/// About 3 KB less to download than the standard allocator, and as fast.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
