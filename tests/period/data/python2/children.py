import multiprocessing, subprocess, sys
def half(n):
    return n / 2
if __name__ == '__main__' and sys.argv[1:]:
    print 'child', half(5), sys.argv[1:]
    sys.exit(3)
elif __name__ == '__main__':
    context = multiprocessing.get_context('spawn') if hasattr(multiprocessing, 'get_context') else multiprocessing
    print context.Pool(1).map(half, [3, 5])
    sys.stdout.flush()
    print subprocess.call([sys.executable, __file__, 'x'])
