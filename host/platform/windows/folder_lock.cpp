#include "platform/folder_lock.hpp"

#include "platform/message.hpp"
#include "platform/windows/win32.hpp"

namespace wayside::platform {

// A folder cannot be locked here, so a mutex stands for it, under a name that does not depend on the path's spelling.
FolderLock::FolderLock(const std::string& folder) {
  BY_HANDLE_FILE_INFORMATION facts{};
  GetFileInformationByHandle(open_existing(folder, 0).get(), &facts);
  const std::string name = host::concat("Global\\wayside-folder-", facts.dwVolumeSerialNumber, "-",
                                        facts.nFileIndexHigh, "-", facts.nFileIndexLow);
  HANDLE mutex = CreateMutexW(nullptr, FALSE, to_utf16(name).c_str());
  if (mutex != nullptr) WaitForSingleObject(mutex, INFINITE);
  handle_ = reinterpret_cast<std::intptr_t>(mutex);
}

FolderLock::~FolderLock() {
  const Handle mutex(reinterpret_cast<HANDLE>(handle_));  // NOLINT(performance-no-int-to-ptr): a handle is a number.
  if (mutex) ReleaseMutex(mutex.get());
}

}  // namespace wayside::platform
