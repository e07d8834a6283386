// Reading a DLL's headers, exports and imports from its file.
#include <filesystem>

#include "platform/library.hpp"
#include "platform/library_file.hpp"
#include "platform/message.hpp"
#include "platform/windows/win32.hpp"

namespace wayside::platform {

namespace {

std::string processor_named(WORD machine) {
  if (machine == IMAGE_FILE_MACHINE_AMD64) return "64-bit x86";
  if (machine == IMAGE_FILE_MACHINE_I386) return "32-bit x86";
  return machine == IMAGE_FILE_MACHINE_ARM64 ? "64-bit ARM" : host::concat("processor type ", machine);
}

WORD own_machine() {
  const auto* image = reinterpret_cast<const char*>(GetModuleHandleW(nullptr));
  const LONG headers = reinterpret_cast<const IMAGE_DOS_HEADER*>(image)->e_lfanew;
  return reinterpret_cast<const IMAGE_NT_HEADERS*>(image + headers)->FileHeader.Machine;
}

/// Functions throw Failure.
class PeFile {
 public:
  explicit PeFile(const std::string& path)
      : file_(std::ifstream(std::filesystem::path(extended_path(path)), std::ios::binary), "MZ") {
    const auto start = static_cast<DWORD>(file_.read<IMAGE_DOS_HEADER>(0).e_lfanew);
    headers_ = file_.read<IMAGE_NT_HEADERS>(start);
    const IMAGE_FILE_HEADER& header = headers_.FileHeader;
    if (headers_.Signature != IMAGE_NT_SIGNATURE) {
      throw Failure(failed("is not a shared library for this system (invalid PE header)"));
    }
    if (header.Machine != own_machine()) {
      throw Failure(failed(host::concat("is built for ", processor_named(header.Machine),
                                        "; get the plugin's build for ", processor_named(own_machine()))));
    }
    if ((header.Characteristics & IMAGE_FILE_DLL) == 0) throw Failure(failed("is a program; link it as a DLL"));
    const std::uint64_t table = start + offsetof(IMAGE_NT_HEADERS, OptionalHeader) + header.SizeOfOptionalHeader;
    for (std::size_t i = 0; i < header.NumberOfSections; ++i) {
      const auto& section = sections_.emplace_back(file_.read<IMAGE_SECTION_HEADER>(table + i * sizeof sections_[0]));
      if (std::uint64_t{section.PointerToRawData} + section.SizeOfRawData > file_.size()) LibraryFile::cut_off();
    }
  }

  std::vector<std::string> exported() {
    std::vector<std::string> names;
    const DWORD address = directory(IMAGE_DIRECTORY_ENTRY_EXPORT);
    if (address == 0) return names;
    const auto table = at<IMAGE_EXPORT_DIRECTORY>(address);
    for (std::size_t i = 0; i < table.NumberOfNames; ++i) {
      names.push_back(name_at(at<DWORD>(table.AddressOfNames + i * sizeof(DWORD))));
    }
    return names;
  }

  std::vector<std::string> needed() {
    std::vector<std::string> names;
    for (std::uint64_t address = directory(IMAGE_DIRECTORY_ENTRY_IMPORT); address != 0;
         address += sizeof(IMAGE_IMPORT_DESCRIPTOR)) {
      const DWORD name = at<IMAGE_IMPORT_DESCRIPTOR>(address).Name;
      if (name == 0) break;
      names.push_back(name_at(name));
    }
    return names;
  }

 private:
  [[nodiscard]] DWORD directory(DWORD index) const {
    const IMAGE_OPTIONAL_HEADER& header = headers_.OptionalHeader;
    return index < header.NumberOfRvaAndSizes ? header.DataDirectory[index].VirtualAddress : 0;
  }

  /// Where the file holds what is loaded at an address.
  [[nodiscard]] std::uint64_t offset_of(std::uint64_t address) const {
    for (const IMAGE_SECTION_HEADER& each : sections_) {
      if (address - each.VirtualAddress < each.SizeOfRawData)
        return address - each.VirtualAddress + each.PointerToRawData;
    }
    throw Failure(failed("is damaged; build or install it again"));
  }
  template <class T>
  T at(std::uint64_t address) {
    return file_.read<T>(offset_of(address));
  }
  std::string name_at(std::uint64_t address) {
    const std::string bytes = file_.bytes(offset_of(address), 1024);
    return bytes.substr(0, bytes.find('\0'));
  }

  LibraryFile file_;
  IMAGE_NT_HEADERS headers_{};
  std::vector<IMAGE_SECTION_HEADER> sections_;
};

}  // namespace

Result<void> check_library(const std::string& path) try {
  (void)PeFile(path);
  return {};
} catch (const Failure& failure) {
  return failure.error();
}

Result<LibraryLinks> read_links(const std::string& path) try {
  PeFile file(path);
  return LibraryLinks{file.exported(), file.needed()};
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside::platform
