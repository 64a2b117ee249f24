# CTest reads this before it runs any test. The tests expect English unless they ask for another language.
set(ENV{LC_ALL} C.UTF-8)
