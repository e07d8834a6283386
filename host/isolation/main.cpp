#include "isolation/worker.hpp"

int main() { return wayside::host::run_worker(); }
