with open("runs", "a") as runs:
    runs.write("import\n")
