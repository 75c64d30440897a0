import { verifyBooks } from './verify-books';

export const verifyUseCases = [verifyBooks];
