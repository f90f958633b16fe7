/* Built statically, so that no preload reaches it. */
int main(void)
{
    return 0;
}
