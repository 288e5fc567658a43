cmake_minimum_required(VERSION 3.20)
project(dig LANGUAGES C)

find_package(gouge 0.1 REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(dig dig.c)
target_link_libraries(dig gouge::static SDL2::SDL2)
