#include "base/resources.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif
#ifdef __linux__
#include <sys/auxv.h>
#endif

#include <cstdlib>

#include "base/text.h"

namespace gipfel {
namespace {

const char marker = 0;

// Returns the path by which the program or library that holds this code was opened.
Path own_file() {
#if defined(_WIN32)
  HMODULE module = nullptr;
  GetModuleHandleExA(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      &marker, &module);
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(GetModuleFileNameW(module, name.data(), UNICODE_STRING_MAX_CHARS));
  return name;
#else
  Dl_info own{};
  if (dladdr(&marker, &own) == 0) return {};
#ifdef __linux__
  // Here dladdr gives a program's name as it was typed, which may be a name on the PATH.
  // NOLINTBEGIN(performance-no-int-to-ptr): the kernel passes them as numbers
  Dl_info program{};
  dladdr(reinterpret_cast<void*>(getauxval(AT_ENTRY)), &program);
  if (program.dli_fbase == own.dli_fbase) return reinterpret_cast<char*>(getauxval(AT_EXECFN));
  // NOLINTEND(performance-no-int-to-ptr)
#endif
  return own.dli_fname;
#endif
}

Path find_resources() noexcept {
  std::error_code ignored;  // Whoever opens a file there reports that it is missing.
  return canonical(own_file(), ignored).parent_path().parent_path() / "share" / "gipfel";
}

#ifndef __EMSCRIPTEN__
// The folder is found at load time, before a change of working folder can break a relative path.
[[maybe_unused]] const Path found_at_load = resource_folder();
#endif

}  // namespace

Path resource_folder() {
  static const Path folder = find_resources();
  return folder;
}

std::string program_command() {
  const char* const command = std::getenv("GIPFEL_COMMAND");
  return command != nullptr ? shell_word(command) : "gipfel";
}

}  // namespace gipfel
