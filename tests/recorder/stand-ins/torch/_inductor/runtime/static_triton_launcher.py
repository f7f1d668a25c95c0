class StaticallyLaunchedTritonKernel:
    def __init__(self, name, kernel_hash):
        self.name = name
        self.hash = kernel_hash

    def run(self, x, y, z, stream, *arguments):
        return f"ran with {len(arguments)} arguments"
