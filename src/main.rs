fn main() -> std::process::ExitCode {
    bully_lab::cli::main()
}
