use std::process::ExitCode;

/// A turn is mostly small allocations, on several threads at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    galloper::cli::main()
}
