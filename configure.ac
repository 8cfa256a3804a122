AC_PREREQ([2.71])
AC_INIT([bodyhop], [2.0])
AC_CONFIG_SRCDIR([src/world/step.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_MSG_CHECKING([whether $CC is new enough])
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include "$srcdir/src/base/compiler.h"]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([GCC 16 or clang 19 at least is needed, as in CC=gcc-16])])
AM_PROG_AR
AC_PROG_RANLIB

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNINGS="-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla"
WARNINGS="$WARNINGS -Wstrict-prototypes -Wmissing-prototypes -Wcast-qual"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

# Under -std=c23, glibc and musl declare POSIX only with _XOPEN_SOURCE. macOS and
# the BSDs declare it by default, and that macro hides SIGWINCH and O_NOFOLLOW.
AC_MSG_CHECKING([whether _XOPEN_SOURCE is needed])
saved_CFLAGS=$CFLAGS CFLAGS="$CFLAGS -std=c23"
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <wchar.h>]], [[(void)wcwidth;]])],
  [AC_MSG_RESULT([no])],
  [AC_MSG_RESULT([yes])
   AC_DEFINE([_XOPEN_SOURCE], [700])])
CFLAGS=$saved_CFLAGS

AC_CHECK_MEMBER([struct stat.st_mtimespec],
  [AC_DEFINE([st_mtim], [st_mtimespec])], [], [[#include <sys/stat.h>
#ifdef st_mtimespec
#error "st_mtimespec is only an alias of st_mtim"
#endif]])
AC_CHECK_HEADERS([sys/inotify.h sys/vfs.h])
AC_SEARCH_LIBS([sqrt], [m])

# Under -fno-math-errno sqrt() is inlined, so the program need not load libm.
AC_MSG_CHECKING([whether the linker accepts --as-needed])
saved_LDFLAGS=$LDFLAGS LDFLAGS="-Wl,--as-needed $LDFLAGS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([], [])], [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   LDFLAGS=$saved_LDFLAGS])

# AC_SEARCH_LIBS would miss GNU libiconv, whose header renames iconv_open().
AC_MSG_CHECKING([for iconv])
saved_LIBS=$LIBS found=no
for try in "" -liconv; do
  LIBS="$try $saved_LIBS"
  AC_LINK_IFELSE(
    [AC_LANG_PROGRAM([[#include <iconv.h>]], [[iconv_open("", "");]])],
    [found=${try:-libc}; break])
done
AC_MSG_RESULT([$found])
AS_IF([test "$found" = no], [AC_MSG_ERROR([iconv is needed, in libc or libiconv])])

# ncurses: the user's choice, then its own config script, then bare names.
# Each is proved by linking, since cbreak() may live in libtinfo.
AC_ARG_VAR([CURSES_CFLAGS], [C compiler flags for ncursesw])
AC_ARG_VAR([CURSES_LIBS], [linker flags for ncursesw])
AC_CHECK_PROGS([CURSES_CONFIG], [ncursesw6-config ncursesw5-config], [true])
: "${CURSES_CFLAGS=$($CURSES_CONFIG --cflags | tr ' ' '\n' | grep -e '^-I' | xargs)}"
AC_MSG_CHECKING([for ncursesw])
saved_CPPFLAGS=$CPPFLAGS saved_LIBS=$LIBS found=no
CPPFLAGS="$CPPFLAGS $CURSES_CFLAGS -DNCURSES_WIDECHAR=1"
for try in "$CURSES_LIBS" "$($CURSES_CONFIG --libs)" -lncursesw \
    "-lncursesw -ltinfo" -lncurses; do
  LIBS="$try $saved_LIBS"
  AC_LINK_IFELSE(
    [AC_LANG_PROGRAM([[#include <curses.h>]], [[cbreak(); addwstr(L"");]])],
    [found=$try; break])
done
CPPFLAGS=$saved_CPPFLAGS LIBS=$saved_LIBS CURSES_LIBS=$found
AC_MSG_RESULT([$found])
AS_IF([test "$found" = no],
  [AC_MSG_ERROR([ncursesw is needed (on Debian: libncurses-dev)])])

# Shared games identify a client by the user id of the socket's peer.
AC_CHECK_FUNCS([getpeereid], [],
  [AC_CHECK_DECL([SO_PEERCRED], [],
    [AC_MSG_ERROR([getpeereid() or SO_PEERCRED is needed])],
    [[#define _GNU_SOURCE
      #include <sys/socket.h>]])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
