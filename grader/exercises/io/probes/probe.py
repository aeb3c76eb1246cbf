"""Makes the trial that its input names."""

import threading

if __name__ == "__main__":
    trial, megabytes = input().split()
    blocks = [b"x" * (1 << 20) for _ in range(int(megabytes) * 3 // 4) if "memory" in trial]
    over = threading.Event()
    threading.stack_size(1 << 17)
    for _ in range(70 * ("threads" in trial)):
        threading.Thread(target=over.wait, args=[20]).start()
    over.set()
    print("allowed", end="")
