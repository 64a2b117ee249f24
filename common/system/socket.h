#pragma once

#include <chrono>
#include <cstdint>
#include <string>

// The socket calls that the HTTP library does not offer.
namespace chuhe {

/// A socket that the HTTP library has opened.
enum class Socket : std::intptr_t {};

/// Returns true as soon as there is something to read or the peer has closed, and false after the timeout.
bool wait_for_input(Socket socket, std::chrono::milliseconds timeout);

/// Why this thread's last call on a socket has failed.
std::string last_socket_error();

void stop_sending(Socket socket);
/// Reads what has come and drops it. Returns false if the peer has closed.
bool discard_input(Socket socket);
void close_socket(Socket socket);

/// Discards what the peer still sends, for two seconds at most, and closes the socket. Closing it with unread input
/// would reset the connection, and the peer would lose our last reply.
void drain_and_close(Socket socket);

/// Lets a server listen on a port that it has just closed, but not on one that another server has open.
void allow_address_reuse(Socket socket);

/// Lets as many connections wait on a listening socket as the system allows.
void use_longest_backlog(Socket socket);

}  // namespace chuhe
