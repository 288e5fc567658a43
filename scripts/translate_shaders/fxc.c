// `fxc FILE ENTRY PROFILE` compiles HLSL with the d3dcompiler_47.dll beside it, as wgpu does in a
// release build and in a debug build. It prints the CPU seconds that each took, or the errors.

#include <d3dcompiler.h>
#include <stdio.h>
#include <windows.h>

static const UINT RELEASE = D3DCOMPILE_ENABLE_STRICTNESS;
static const UINT DEBUG = D3DCOMPILE_ENABLE_STRICTNESS | D3DCOMPILE_DEBUG | D3DCOMPILE_SKIP_OPTIMIZATION;

static double cpu_seconds(void) {
    ULARGE_INTEGER created, exited, kernel, user;
    GetProcessTimes(GetCurrentProcess(), (FILETIME *)&created, (FILETIME *)&exited, (FILETIME *)&kernel, (FILETIME *)&user);
    return (kernel.QuadPart + user.QuadPart) * 1e-7;
}

// Gives the seconds taken, and ends the program if the shader is refused.
static double compile(ID3DBlob *source, char **arguments, UINT flags) {
    ID3DBlob *code = NULL, *errors = NULL;
    double start = cpu_seconds();
    HRESULT result = D3DCompile(source->lpVtbl->GetBufferPointer(source), source->lpVtbl->GetBufferSize(source),
                                arguments[1], NULL, NULL, arguments[2], arguments[3], flags, 0, &code, &errors);
    if (FAILED(result)) {
        fprintf(stderr, "FXC refused %s in a %s build (0x%lx):\n%s\n", arguments[1], flags == DEBUG ? "debug" : "release",
                result, errors ? (const char *)errors->lpVtbl->GetBufferPointer(errors) : "");
        exit(1);
    }
    return cpu_seconds() - start;
}

int main(int count, char **arguments) {
    WCHAR path[MAX_PATH];
    ID3DBlob *source;
    if (count != 4 || !MultiByteToWideChar(CP_ACP, 0, arguments[1], -1, path, MAX_PATH) ||
        FAILED(D3DReadFileToBlob(path, &source))) {
        fprintf(stderr, "usage: fxc FILE ENTRY PROFILE, with a file that can be read\n");
        return 2;
    }
    double release = compile(source, arguments, RELEASE);
    double debug = compile(source, arguments, DEBUG);
    printf("%7.2f %7.2f  %s\n", release, debug, arguments[1]);
    return 0;
}
