add_executable(life-probe probe.c textbook.c)
target_link_libraries(life-probe PRIVATE life_static)
