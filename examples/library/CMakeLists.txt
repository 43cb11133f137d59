# A project of its own, which uses an installed episweep. docs/install.md has the commands.
cmake_minimum_required(VERSION 4.4)
project(best_pair LANGUAGES CXX)

find_package(episweep 0.1 REQUIRED)
add_executable(best_pair best_pair.cpp)
target_link_libraries(best_pair PRIVATE episweep::episweep)
