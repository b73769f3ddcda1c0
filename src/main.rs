#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    bully_lab::cli::main()
}

// Trunk builds every target, and the page needs only the library.
#[cfg(target_arch = "wasm32")]
fn main() {}
