"""Prints a C++ program that calls every function of the header, which it is given, with NULLs and zeros."""

import re
import sys
from pathlib import Path

print('#include "check.h"\nint main() {')
for result, name, parameters in re.findall(r"(?m)^(gougeStatus|void) (\w+)\(([^)]*)\);", Path(sys.argv[1]).read_text()):
    call = f"{name}({', '.join('{}' for _ in parameters.split(','))})"
    print(
        f"    {call};" if result == "void" else f"    CHECK({call} != gougeStatus_Ok && {call} != gougeStatus_Panic);"
    )
print("}")
