def report(text):
    print(text.count(" "), "open cells")
    try:
        with open("last.txt", "w") as f:
            f.write(text)
    except OSError as e:
        print("not saved:", e)
