// C++ waits of $SPAN seconds, each followed by "name seconds" on the C++ clock. Built as a program,
// and as a library with the name of an audio back end.
//
// cxx-waits waits    the program's own waits
// cxx-waits audio    the library's, on the game's thread
// cxx-waits mixer    a thread of the library's, which calls the program's
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <future>
#include <thread>

namespace
{

template <class Wait> void timed(const char *name, Wait wait)
{
    auto before = std::chrono::steady_clock::now();
    wait();
    std::chrono::duration<double> took = std::chrono::steady_clock::now() - before;
    std::printf("%s %f\n", name, took.count());
    std::fflush(stdout);
}

void run_waits()
{
    const char *text = std::getenv("SPAN");
    std::chrono::milliseconds span(text ? static_cast<long>(std::strtod(text, nullptr) * 1000) : 0);
    std::mutex mutex;
    std::unique_lock<std::mutex> lock(mutex);
    std::condition_variable condition;
    std::promise<int> promise;
    std::future<int> future = promise.get_future();
    timed("start", [] {});
    timed("condition", [&] { condition.wait_for(lock, span, [] { return false; }); });
    timed("future", [&] { future.wait_for(span); });
    timed("future_until", [&] { future.wait_until(std::chrono::system_clock::now() + span); });
    timed("sleep", [&] { std::this_thread::sleep_for(span); });
}

} // namespace

void audio_waits();
void audio_mixer(void (*callback)());

#ifdef AUDIO_LIBRARY
void audio_waits()
{
    run_waits();
}

void audio_mixer(void (*callback)())
{
    std::thread([callback] { callback(); }).join();
}
#else
int main(int argc, char **argv)
{
    if (argc == 2 && std::strcmp(argv[1], "audio") == 0)
        audio_waits();
    else if (argc == 2 && std::strcmp(argv[1], "mixer") == 0)
        audio_mixer(run_waits);
    else
        run_waits();
}
#endif
